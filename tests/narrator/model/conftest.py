import pytest

from testkit.stand_in import StandIn


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def model():
    with StandIn().serving() as stand_in:
        yield stand_in
