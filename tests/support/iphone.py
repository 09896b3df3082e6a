"""Makes Chromium treat a camera as WebKit does on an iPhone, going by WebKit's source."""

# A camera's frames have a mediaTime of 0, and only presentedFrames rises. The focus and the
# exposure cannot be locked. The screen may be kept on only inside a tap.
AS_AN_IPHONE = """{
  const ask = HTMLVideoElement.prototype.requestVideoFrameCallback;
  HTMLVideoElement.prototype.requestVideoFrameCallback = function (callback) {
    return ask.call(this, (now, metadata) => callback(now, { ...metadata, mediaTime: 0 }));
  };
  MediaStreamTrack.prototype.getCapabilities = () => ({ facingMode: ["environment"] });
  const lock = navigator.wakeLock && navigator.wakeLock.request.bind(navigator.wakeLock);
  if (lock) navigator.wakeLock.request = (kind) => navigator.userActivation.isActive
    ? lock(kind) : Promise.reject(new DOMException("no tap", "NotAllowedError"));
}"""
BEFORE_IOS_15_4 = "delete HTMLVideoElement.prototype.requestVideoFrameCallback;"
