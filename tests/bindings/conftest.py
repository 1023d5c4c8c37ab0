import shutil

import pytest

from other_languages import load, shared_library


@pytest.fixture
def library(tmp_path_factory, tmp_path, backend):
    """A copy, since a library chooses its kernels only when it is first loaded."""
    return load(shutil.copy(shared_library(tmp_path_factory), tmp_path))
