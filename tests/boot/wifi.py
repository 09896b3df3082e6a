"""The steps at a cabin: Debian's real comitup, over a scripted radio."""

import json
import shutil

from hardware.wifi import OWN_ADDRESS
from tests.boot import radio
from tests.boot.machine import until

_PHONE = """
import sys, urllib.request
url, secret, *body = sys.argv[1:]
headers = {"Authorization": f"Bearer {secret}"}
request = urllib.request.Request(url, body[0].encode() if body else None, headers)
print(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).read().decode())
"""


def stand_in_for_the_radio(machine, rig):
    machine.add_packages("python3-dbusmock")
    shutil.copy(radio.__file__, machine.path("/srv"))
    machine.write(
        "/etc/systemd/system/NetworkManager.service.d/radio.conf",
        "[Service]\nExecStart=\nExecStart=/usr/bin/python3 /srv/radio.py\n",
    )
    machine.write("/usr/local/sbin/iw", '#!/bin/sh\nexec python3 /srv/radio.py "$@"\n')
    machine.path("/usr/local/sbin/iw").chmod(0o755)


def offer_a_network_of_its_own(machine, rig):
    hotspot = until("the hotspot", lambda: _joined(machine))
    assert (hotspot["key-mgmt"], hotspot["pmf"]) == ("wpa-psk", 1), hotspot
    rig.menu("More", "Phone page")
    rig.choose("Switch on")
    shown = rig.expect("the code to join", lambda view: view.title == "Scan to join")
    assert shown.text.split() == [hotspot["name"], hotspot["psk"]]
    rig.choose("Next")
    rig.expect("the code to pair", lambda view: view.text == f"http://{OWN_ADDRESS}:8080/")
    rig.choose("Done")
    assert _ask(machine, OWN_ADDRESS, "state")["players"][0]["score"] == 1000
    listening = machine.run("ss", "--listening", "--numeric", "--tcp", "--udp")
    assert ":67 " in listening and ":80 " not in listening, "wanted DHCP, and no portal"


def come_back_after_a_wrong_password(machine, rig):
    assert _ask(machine, OWN_ADDRESS, "wifi/nearby") == [radio.ROUTER, "Shed"]
    _ask(machine, OWN_ADDRESS, "wifi", name=radio.ROUTER, password="not the password")
    until("the attempt", lambda: "Attempting" in machine.path("/var/log/comitup.log").read_text())
    until("the hotspot again", lambda: _joined(machine).get("pmf"))
    assert radio.ROUTER in _ask(machine, OWN_ADDRESS, "wifi")["trouble"]


def join_a_new_network(machine, rig):
    _ask(machine, OWN_ADDRESS, "wifi", name=radio.ROUTER, password=radio.PASSWORD)
    until("the router", lambda: _joined(machine).get("name") == radio.ROUTER)
    until("the page to say so", lambda: _ask(machine, radio.ADDRESS, "wifi")["network"])
    rig.menu("More", "Phone page", "Show the code")
    rig.expect("the new address", lambda view: view.text == f"http://{radio.ADDRESS}:8080/")
    rig.choose("Done")
    rig.menu("More", "Phone page", "Switch off")  # later boots share the host's network
    log = machine.run("journalctl", "--boot", "--unit=comitup")
    assert "Traceback" not in log and "password" not in log + machine.journal(), log


def _joined(machine):
    return json.loads(machine.run("sh", "-c", f"cat {radio.JOINED} 2>/dev/null || true") or "{}")


def _ask(machine, address, route, **values):
    """As a paired phone would."""
    preferences = json.loads(machine.path("/var/lib/farkle/preferences.json").read_text())
    secret = preferences["secret"]["value"]
    url, body = f"http://{address}:8080/api/{route}", [json.dumps(values)] if values else []
    return json.loads(machine.run("python3", "-c", _PHONE, url, secret, *body))


STEPS = offer_a_network_of_its_own, come_back_after_a_wrong_password, join_a_new_network
