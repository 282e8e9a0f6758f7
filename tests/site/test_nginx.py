"""The web edition on nginx, with the file types that it is installed with."""

import socket
import subprocess
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

import pytest

from site_support import opened, program, verdict_on

SETTINGS = """
daemon off;
user root;  # Else a run as root cannot read the site. For any other user, nginx ignores this.
pid nginx.pid;
events {{}}
http {{
    include "{types}";
    default_type application/octet-stream;
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; root "{site}"; }}
}}
"""
# The page reads these as bytes, or the learner saves them, so their type does not matter.
ANY_TYPE = {"", ".ipynb", ".whl"}


@pytest.fixture(params=["stock", "without wasm"])
def nginx(request, site, tmp_path):
    """Its address. Before version 1.21, nginx did not know .wasm either."""
    binary = Path(program("nginx", "On Debian: apt-get install nginx")).resolve()
    command = [binary, "-p", tmp_path, "-e", "stderr"]
    types, settings = tmp_path / "mime.types", tmp_path / "nginx.conf"
    # Debian's packages may have been unpacked anywhere. The program is their usr/sbin/nginx.
    lines = (binary.parents[2] / "etc/nginx/mime.types").read_text().splitlines()
    types.write_text("\n".join(line for line in lines if request.param == "stock" or "wasm" not in line))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        listener.setblocking(False)
        settings.write_text(SETTINGS.format(types=types, port=port, site=site))
        # nginx cannot pick a free port, but it takes over the sockets that this variable names.
        handed = listener.fileno()
        with subprocess.Popen([*command, "-c", settings], env={"NGINX": f"{handed};"}, pass_fds=[handed]) as server:
            yield f"http://127.0.0.1:{port}/"
            server.terminate()


def test_an_answer_that_needs_numpy_is_checked(browser, nginx):
    with opened(browser, f"{nginx}00_start_here.html") as page:
        assert verdict_on(page, "frauds", "frauds = fraud_model.tp + fraud_model.fn").startswith("✓ Right.")


@pytest.mark.browser
@pytest.mark.parametrize("nginx", ["stock"], indirect=True)
def test_nginx_knows_every_kind_of_file_whose_type_matters(site, nginx):
    examples = {file.suffix: file.relative_to(site).as_posix() for file in site.rglob("*") if file.is_file()}
    unknown = set()
    for suffix, name in examples.items():
        with urlopen(nginx + quote(name), timeout=60) as reply:
            if reply.headers.get_content_type() == "application/octet-stream":
                unknown.add(suffix)
    assert unknown == ANY_TYPE
