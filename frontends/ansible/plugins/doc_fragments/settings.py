"""The options that every module and the lookup take."""


class ModuleDocFragment:
    DOCUMENTATION = r"""
requirements:
  - Python 3.11 or later
  - The Python package nubes-sdk, of the same version as this collection
options:
  profile:
    description: An endpoint and a token that C(nubes login) has saved. The default is E(NUBES_PROFILE).
    type: str
  api_endpoint:
    description: The API's base URL. The default is E(NUBES_API_ENDPOINT), or else the production one.
    type: str
  api_token:
    description: A technical token from the portal. The default is E(NUBES_API_TOKEN).
    type: str
  api_token_file:
    description: A file that holds the token. The default is E(NUBES_API_TOKEN_FILE).
    type: path
  ca_file:
    description: PEM certificates to trust besides the system's. The default is E(NUBES_CA_FILE).
    type: path
  insecure:
    description: Skips the certificate check, and allows plain HTTP to any host. The default is E(NUBES_INSECURE).
    type: bool
  user_agent:
    description: Try another if the API's DDoS filter answers 403. The default is E(NUBES_USER_AGENT).
    type: str
  log_level:
    description: How much of a job's progress C(-v) shows, V(none), V(info) or V(debug). The default is E(NUBES_LOG_LEVEL).
    type: str
  request_timeout:
    description: The seconds to wait for an answer. The default is E(NUBES_REQUEST_TIMEOUT), or else 60.
    type: float
  max_requests:
    description: How many requests may be under way at once. The default is E(NUBES_MAX_REQUESTS).
    type: int
"""
