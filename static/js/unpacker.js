// A worker that unpacks xz as it arrives, so that the page is never kept waiting by it.
import { XzReadableStream } from "xz-decompress";

onmessage = async ({ ports: [port] }) => {
  const packed = new ReadableStream({
    start: (stream) => void (port.onmessage = ({ data }) => (data ? stream.enqueue(data) : stream.close())),
  });
  try {
    const reader = new XzReadableStream(packed).getReader();
    for (let chunk; !(chunk = await reader.read()).done; ) port.postMessage(chunk.value.slice());
    port.postMessage(null);
  } catch (error) {
    port.postMessage(`${error}`);
  }
};
