"""A boot partition laid out as Raspberry Pi Imager 2 leaves one of 64-bit Trixie."""

USER, HOST = "gran", "dicebox"
IMAGERS_STEP = "/var/tmp/imagers-own-step"
_FILES = {
    "config.txt": "dtparam=audio=on\ncamera_auto_detect=1\n",
    "cmdline.txt": "console=tty1 root=PARTUUID=00000000-02 rootwait ds=nocloud;i=rpi-imager-1\n",
    "kernel8.img": "",
    "meta-data": "instance-id: rpi-imager-1\n",
    "user-data": f"""#cloud-config
manage_resolv_conf: false
hostname: {HOST}
users:
- name: {USER}
  shell: /bin/bash
runcmd:
  - [ sh, -c, "sleep 3; touch {IMAGERS_STEP}" ]
""",
    "network-config": """network:
  version: 2
  wifis:
    wlan0:
      dhcp4: true
      access-points:
        "Kitchen":
          password: "not a real password"
""",
}


def write_card(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in _FILES.items():
        (folder / name).write_text(text)


def files_on(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
