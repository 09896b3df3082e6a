"""The virtual table, running on threads of its own."""

import threading
from contextlib import contextmanager

from scorer.demo import serving as demo


@contextmanager
def virtual_table(seed, port=0, speed=4):
    with demo.opened(port, seed=seed, speed=speed) as (box, url):
        thread = threading.Thread(target=box.loop.run)
        thread.start()
        try:
            yield box, url
        finally:
            box.loop.stop()
            thread.join()
