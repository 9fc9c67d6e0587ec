# The generator writes this module for each package.
NAME: str
VERSION: str | None
DISTRIBUTION: str
DOWNLOAD_URL: str | None
PARAMETERIZATION: dict[str, str] | None
IS_EXTENSION: bool
RESOURCE_PACKAGES: list[str]
