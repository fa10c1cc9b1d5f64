import pytest

from grace_dash.runs import Config
from grace_dash.ui.server import REQUEST_BYTES, build

TOKEN = "open sesame"
ELSEWHERE = {"REMOTE_ADDR": "192.0.2.7"}  # only a field of the test client's request: nothing is sent


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    shared = Config(folder=folder, token=TOKEN, prefix="grace", hosts=("lab.example",))
    return build(Config(folder=folder)).server, build(shared).server


@pytest.fixture
def local(servers):
    return servers[0].test_client()


@pytest.fixture
def shared(servers):
    return servers[1].test_client()


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8050", 200),
        ("127.0.0.1:9000", 200),
        ("[::1]:8050", 200),
        ("rebound.example:8050", 403),
        ("localhost.example", 403),
        ("127.0.0.1.example", 403),
    ],
)
def test_a_local_server_answers_only_to_its_own_names(local, host, status):
    assert local.get("/_dash-layout", headers={"Host": host}).status_code == status


def test_without_a_token_other_machines_are_refused_whatever_name_they_give(local):
    assert local.get("/", environ_base=ELSEWHERE).status_code == 403


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "http://localhost"}, 200),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_the_page_itself_may_post(local, headers, status):
    assert local.post("/ask/cohort-begin", json={}, headers=headers).status_code == status


@pytest.mark.parametrize(("use", "status"), [("document", 200), ("iframe", 403), ("script", 403)])
def test_another_site_may_only_link_to_the_page(local, use, status):
    assert (
        local.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": use}).status_code == status
    )


def test_the_browser_cookie_is_hidden_from_scripts_and_other_sites(local):
    local.get("/")
    cookie = local.get_cookie("grace_browser")
    assert cookie.http_only and cookie.same_site == "Lax"
    local.get("/")
    assert local.get_cookie("grace_browser").value == cookie.value


@pytest.mark.parametrize("path", ["", "?token=wrong", "?token=", "_dash-layout", "assets/style.css"])
def test_a_shared_server_shows_nothing_without_its_token(shared, path):
    reply = shared.get(f"/grace/{path}")
    assert reply.status_code == 403 and "Access token" in reply.text


def test_the_token_is_traded_for_a_cookie_and_leaves_the_address(shared):
    reply = shared.get("/grace/learn", query_string={"token": TOKEN}, environ_base=ELSEWHERE)
    assert reply.location == "/grace/learn" and "sesame" not in reply.headers["Set-Cookie"]
    for path in ("/grace/_dash-layout", "/grace"):
        assert shared.get(path, environ_base=ELSEWHERE).status_code == 200


@pytest.mark.parametrize(
    ("host", "status"), [("lab.example", 302), ("LAB.example:8443", 302), ("x.example", 403)]
)
@pytest.mark.parametrize("path", ["/grace/", "/grace", "/"])
def test_a_proxy_is_known_by_name_and_may_keep_or_strip_the_prefix(shared, host, status, path):
    reply = shared.get(path, query_string={"token": TOKEN}, headers={"Host": host})
    assert (reply.status_code, reply.location) == (status, "/grace/" if status == 302 else None)


def test_a_request_past_the_limit_is_refused_unread(local):
    too_long = {"CONTENT_LENGTH": str(REQUEST_BYTES + 1)}
    assert local.post("/_dash-update-component", json={}, environ_overrides=too_long).status_code == 413
