"""A Debian root, dressed as Raspberry Pi OS and booted under systemd-nspawn.

Files are copied in and nothing is mounted on the host, so deleting a root can reach nothing else.
"""

import os
import shutil
import ssl
import subprocess
import sys
import time

_PATIENCE = 180  # seconds; this only stops a failing test from hanging
_BASE_PACKAGES = "systemd,systemd-sysv,dbus,ca-certificates,python3"
_NSPAWN = [
    *("systemd-nspawn", "--boot", "--register=no", "--keep-unit", "--console=pipe"),
    *("--link-journal=no", "--resolv-conf=copy-host", "--timezone=off"),
]
_RASPBERRY_PI_OS = {
    "boot/firmware/config.txt": "dtparam=audio=on\ncamera_auto_detect=1\n",
    "usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf": "[Journal]\nStorage=volatile\n",
    "usr/lib/python3/dist-packages/picamera2.py": "",
    "etc/dpkg/dpkg.cfg.d/quick": "force-unsafe-io\n",
    "etc/apt/apt.conf.d/quick": 'Acquire::Languages "none";\n',
    # Ahead of the real dpkg on the installer's path.
    "usr/local/bin/dpkg": '#!/bin/sh\n[ "$1" = --print-architecture ] && echo arm64 && exit\n'
    'exec /usr/bin/dpkg "$@"\n',
}
# As Raspberry Pi OS sets up cloud-init, but kept off the host's network settings and disks.
_CLOUD_INIT = """datasource_list: [ NoCloud, None ]
datasource: { NoCloud: { seedfrom: "file:///boot/firmware" } }
network: { config: disabled }
growpart: { mode: "off" }
resize_rootfs: false
"""
# These would act on the host's network, so they run only in a container that has its own.
_NETWORK_SERVICES = "NetworkManager", "avahi-daemon", "comitup", "wpa_supplicant"
_APART = "/etc/has-a-network-of-its-own"
_REBOOTED = 133  # systemd-nspawn's exit status
_EMPTY_PACKAGE = "Version: 1\nArchitecture: all\nMaintainer: none\nDescription: empty\n"
_CERTIFICATES = "/etc/host-certificates.crt"


def output_of(*command, **options):
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )
    assert done.returncode == 0, f"{' '.join(map(str, command))} failed:\n{done.stdout[-3000:]}"
    return done.stdout.strip()


def until(what, condition, patience=_PATIENCE):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.2)
    return result


def build_base(suite, folder):
    """From the host's Debian mirror, or debootstrap's own on a host that has none."""
    mirrors = output_of("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian")
    unfinished = folder.with_name(f"{folder.name}.unfinished")
    options = "--variant=minbase", f"--include={_BASE_PACKAGES}"
    output_of(
        "unshare", "--mount", "debootstrap", *options, suite, unfinished, *mirrors.split()[:1]
    )
    unfinished.rename(folder)


def _package_sources():
    """The host's proxies, certificates and Python index, as variables for the container."""
    variables = {key: value for key, value in os.environ.items() if key.lower().endswith("_proxy")}
    for line in output_of(sys.executable, "-m", "pip", "config", "list").splitlines():
        key, _, value = line.partition("=")
        if key.endswith(".index-url"):
            variables["PIP_INDEX_URL"] = value.strip("'")
    return variables | {"PIP_CERT": _CERTIFICATES}


class Machine:
    """A copy of `base` at `root`."""

    def __init__(self, base, root):
        self.root, self._nspawn, self._init = root, None, None
        self._console = root.with_name("console.log")
        self._environment = _package_sources() | {
            "PATH": "/usr/local/bin:/usr/sbin:/usr/bin",
            "DEBIAN_FRONTEND": "noninteractive",
        }
        output_of("cp", "--archive", "--one-file-system", base, root)
        for name, text in _RASPBERRY_PI_OS.items():
            self.write(name, text)
        self.path("usr/local/bin/dpkg").chmod(0o755)
        for service in _NETWORK_SERVICES:
            condition = f"[Unit]\nConditionPathExists={_APART}\n"
            self.write(f"/etc/systemd/system/{service}.service.d/apart.conf", condition)
        shutil.copy(ssl.get_default_verify_paths().cafile, self.path(_CERTIFICATES))
        for package in ("python3-picamera2", "python3-lgpio"):  # only a Pi can install these
            self.write(f"/tmp/{package}/DEBIAN/control", f"Package: {package}\n{_EMPTY_PACKAGE}")
            output_of("chroot", root, "dpkg-deb", "--build", f"/tmp/{package}")
            output_of("chroot", root, "/usr/bin/dpkg", "--install", f"/tmp/{package}.deb")

    def path(self, name):
        return self.root / name.lstrip("/")

    def write(self, name, text):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_text(text)

    def add_cloud_init(self):
        """The next boot is then the first that cloud-init sees."""
        self.write("/etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg", _CLOUD_INIT)
        variables = " ".join(f'"{key}={value}"' for key, value in _package_sources().items())
        self.write(
            "/etc/systemd/system.conf.d/host.conf", f"[Manager]\nDefaultEnvironment={variables}"
        )
        self.add_packages("cloud-init")

    def add_packages(self, *packages):
        self.write("/usr/sbin/policy-rc.d", "#!/bin/sh\nexit 101\n")  # starts no service yet
        self.path("/usr/sbin/policy-rc.d").chmod(0o755)
        self.boot()
        self.run("apt-get", "update")
        self.run("apt-get", "install", "--yes", "--no-install-recommends", *packages)
        self.switch_off()
        self.path("/usr/sbin/policy-rc.d").unlink()

    def boot(self, online=True):
        """Online, it shares the host's network, to fetch packages. Otherwise it reaches nothing."""
        self.path(_APART).unlink(missing_ok=True)
        if not online:
            self.write(_APART, "")
        command = [*_NSPAWN, f"--directory={self.root}", f"--machine=farkle-{os.getpid()}"]
        # Trixie's systemd refuses the old cgroup hierarchy, which the host may still have.
        environment = os.environ | {"SYSTEMD_NSPAWN_UNIFIED_HIERARCHY": "1"}
        with self._console.open("w") as console:
            self._nspawn = subprocess.Popen(
                command if online else [*command, "--private-network"],
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=console,
                env=environment,
            )
        self._init = until("systemd to start", self._find_systemd)
        self.run("sh", "-c", "systemctl is-system-running --wait; true")

    @property
    def is_on(self):
        return self._nspawn is not None and self._nspawn.poll() is None

    @property
    def asked_to_reboot(self):
        return self._nspawn.poll() == _REBOOTED

    def run(self, *command):
        assert self.is_on, "the machine is off"
        enter = "nsenter", f"--target={self._init}", "--all", "--root", "--wd"
        return output_of(*enter, *command, env=self._environment)

    def unit(self, name):
        return self.run("systemctl", "show", "--value", f"--property={name}", "farkle")

    def journal(self, *options):
        return self.run("journalctl", "--no-pager", "--unit=farkle", *options)

    def switch_off(self):
        if self.is_on:
            self._nspawn.terminate()  # which asks for an orderly shutdown
            self._nspawn.wait()

    def _find_systemd(self):
        assert self.is_on, f"systemd-nspawn failed:\n{self._console.read_text()}"
        pid = subprocess.getoutput(f"pgrep --parent {self._nspawn.pid} --exact systemd")
        return pid if pid and os.path.exists(f"/proc/{pid}/root/run/systemd/private") else None
