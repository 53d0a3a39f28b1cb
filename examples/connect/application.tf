# An application with a PostgreSQL database, a Redis cache and an S3 key.

resource "nubes_s3" "shop" {
  resource_name = "shop-files"
  display_name  = "shop_files"
}

resource "nubes_s3_sub_user" "web" {
  s3_id           = nubes_s3.shop.id
  sub_user_name   = "web"
  sub_user_access = "write"
}

module "db" {
  source    = "../../modules/postgres"
  name      = "shop-db"
  backup_s3 = nubes_s3.shop.id
  databases = { orders = "shop" }
}

resource "nubes_redis" "cache" {
  resource_name = "shop-cache"

  access_configuration = {
    master_ip_space = "no-needed"
    slave_ip_space  = "no-needed"
  }
}

resource "nubes_flask" "web" {
  resource_name = "shop-web"

  access_configuration = {
    domain = "shop-web"
  }
  app_configuration = {
    git_path = "https://git.example.com/shop/web.git"
  }
  json_env = {
    DATABASE_URL   = module.db.connection_uris["orders"]["shop"]
    REDIS_HOST     = nubes_redis.cache.host
    REDIS_PORT     = tostring(nubes_redis.cache.port)
    REDIS_PASSWORD = nubes_redis.cache.admin_password
    S3_ENDPOINT    = nubes_s3.shop.url
    # The platform does not publish the names of a key's parts, so the application gets them all.
    S3_KEY = jsonencode(nubes_s3_sub_user.web.credentials)
  }
}

output "url" {
  value = nubes_flask.web.url
}
