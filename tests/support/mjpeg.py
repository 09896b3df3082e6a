"""A phone's camera app in miniature: an MJPEG server on 127.0.0.1."""

import threading
from base64 import b64encode
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2


class CameraApp:
    """Sends each frame that it is shown, and while `repeating` the last one 15 times a second."""

    def __init__(self, frame):
        self.online, self.repeating, self.port = True, True, None
        self.gives_length, self.login = True, None
        self._changed = threading.Condition()
        self.show(frame)

    url = property(lambda self: f"http://127.0.0.1:{self.port}/video")
    _authorization = property(lambda self: f"Basic {b64encode(self.login.encode()).decode()}")

    def show(self, frame, stamp=None):
        with self._changed:
            self.stamp = stamp
            self.jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()
            self._changed.notify_all()

    def serve(self, request):
        if not self.online:
            request.send_error(503)
            return
        if self.login and request.headers["Authorization"] != self._authorization:
            request.send_response(401)
            request.send_header("WWW-Authenticate", 'Basic realm="camera"')
            request.end_headers()
            return
        if request.path.partition("?")[0] != "/video":
            return self._serve_no_video(request)
        request.send_response(200)
        request.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        request.end_headers()
        jpeg = None
        while self.online:
            if self.repeating or self.jpeg is not jpeg:
                with self._changed:
                    jpeg, stamp = self.jpeg, self.stamp
                head = "--frame\r\nContent-Type: image/jpeg\r\n"
                head += f"Content-Length: {len(jpeg)}\r\n" if self.gives_length else ""
                head += f"X-Timestamp: {stamp:.6f}\r\n" if stamp else ""
                request.wfile.write(f"{head}\r\n".encode() + jpeg + b"\r\n")
            with self._changed:
                self._changed.wait_for(lambda sent=jpeg: self.jpeg is not sent, 1 / 15)

    def _serve_no_video(self, request):
        others = {"/": ("text/html", b"<h1>Camera</h1>"), "/shot.jpg": ("image/jpeg", self.jpeg)}
        if request.path not in others:
            return request.send_error(404)
        kind, body = others[request.path]
        request.send_response(200)
        request.send_header("Content-Type", kind)
        request.send_header("Content-Length", len(body))
        request.end_headers()
        request.wfile.write(body)


@contextmanager
def camera_app(frame):
    app = CameraApp(frame)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            with suppress(ConnectionError):
                app.serve(self)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        app.port = server.server_port
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield app
        finally:
            app.online = False
            server.shutdown()
