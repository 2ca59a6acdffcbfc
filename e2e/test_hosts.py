import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from e2e.host import hosting
from e2e.test_calls import join
from tools.assets import ROOT


def test_the_zip_is_a_whole_site(new_phone, tmp_path):
    zipfile.ZipFile(ROOT / "build/highest-die-site.zip").extractall(tmp_path)
    assert "SIL OPEN FONT LICENSE" in (tmp_path / "licences.txt").read_text("utf-8").upper()
    with hosting(tmp_path) as host:
        new_phone(host.url).open().make("kids", "Pip").context.close()


def test_a_wheel_serves_the_site_and_take_home_links_use_the_public_url(new_phone, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    assert (tmp_path / "highestdie/py.typed").exists()
    command = [
        sys.executable,
        "-E",
        "-m",
        "highestdie",
        "serve",
        "--port=0",
        "--relay",
        "--public-url=https://example.org/d",
    ]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            phone = new_phone(server.stdout.readline().split()[4], service_workers="allow")
            assert (
                phone.open()
                .cached()
                .make("kids", "Pip")
                .link()
                .startswith("https://example.org/d/#/c/")
            )
            assert (
                phone.tap("A link to take home")
                .find("share-link")
                .input_value()
                .startswith(phone.url)
            )
            phone.tap("Table").tap("Run a table: Kids").press("live")
            invitation = phone.find("share-link").input_value()
            assert invitation.startswith(phone.url)
            join(new_phone(phone.url), invitation, "Ann")
            expect(phone.find("member")).to_contain_text("Ann")
        finally:
            server.terminate()
