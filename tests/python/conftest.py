import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True, scope="session")
def _own_table_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QUINTET_CACHE_DIR", str(tmp_path_factory.mktemp("tables")))
        yield


@pytest.fixture(scope="session")
def data_folder():
    if not os.environ.get("QUINTET_TEST_DATA"):
        pytest.skip("QUINTET_TEST_DATA is not set")
    return Path(os.environ["QUINTET_TEST_DATA"])
