import pytest

from serving import serving


@pytest.fixture(scope="session")
def service():
    with serving() as running:
        yield running
