"""Settings, read from AUDITFLOW_* environment variables."""

from pathlib import Path
from typing import Any

import platformdirs
from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from auditflow.errors import UsageError


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="AUDITFLOW_", env_ignore_empty=True, frozen=True)

    taxonomy_dir: Path | None = None
    cache_dir: Path = Field(default_factory=lambda: platformdirs.user_cache_path("auditflow"))
    # Serves HOST/PATH in the publishers' place, for networks that cannot reach them.
    taxonomy_mirror: str | None = None
    # Who is downloading. The SEC asks for a name and a contact address.
    user_agent: str | None = None
    edgar_url: str = "https://www.sec.gov"
    edgar_data_url: str = "https://data.sec.gov"
    finmr_url: str = (
        "https://huggingface.co/datasets/TheFinAI/FinMR/resolve/"
        "3b1babd0487c1d5a7229f7a26a1654d3fb693e92/data/test-00000-of-00001.parquet"
    )
    database_url: str | None = None
    keep_files: bool = True  # of uploaded filings, after their audits
    # The user's own copies of the official validators, and the limits of one run of either.
    edgar_plugin: Path | None = None
    xule_plugin: Path | None = None
    xule_rule_set: str | None = None  # a file, in whose name {year} is the US-GAAP year
    validator_timeout: float = Field(default=900, gt=0)  # seconds
    validator_memory: int = Field(default=4096, gt=0)  # MB

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            fault = error.errors()[0]
            name = f"AUDITFLOW_{fault['loc'][0]}".upper()
            raise UsageError(f"{name} is {fault['input']!r}: {fault['msg'].lower()}") from None
