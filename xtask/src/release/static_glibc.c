/* Linked into the released Linux programs.
 *
 * Even a static C library loads the modules that /etc/nsswitch.conf names, such as myhostname or
 * sss. They are built for the host's C library, and can crash ours. So use the built-in ones alone.
 */
#include <nss.h>

#if !__GLIBC_PREREQ(2, 34)
#error "Build a release with glibc 2.34 or later: before it, files and DNS are modules too."
#endif

__attribute__((constructor)) static void use_built_in_lookups(void)
{
    __nss_configure_lookup("hosts", "files dns");
    /* The home folder is looked up here when HOME is not set. */
    __nss_configure_lookup("passwd", "files");
}
