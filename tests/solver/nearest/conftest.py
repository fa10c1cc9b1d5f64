import pytest

from grace_dash.solver import warm_up


@pytest.fixture(scope="session", autouse=True)
def _kernels():
    warm_up()
