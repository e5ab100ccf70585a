export async function read(url: URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} could not be loaded: status ${response.status}`);
  return response.arrayBuffer();
}
