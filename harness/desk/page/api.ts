type Query = Record<string, string | number>;

const token = new URLSearchParams(location.search).get("token") ?? "";

const UNREACHABLE =
  "The desk is not answering. Start `labgrade review` again and open its new address. All that was shown as saved is on the disk.";

export function addressOf(path: string, query: Query = {}): string {
  const pairs = Object.entries({ ...query, token }).map(([name, value]) => [name, String(value)]);
  return `/api/${path}?${new URLSearchParams(pairs)}`;
}

export async function request(path: string, query?: Query, init?: RequestInit): Promise<Response> {
  const response = await fetch(addressOf(path, query), init).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function get<View>(path: string, query?: Query): Promise<View> {
  return (await request(path, query)).json();
}

/** Returns the ids of the entries that are now on the disk. */
export async function post(path: string, body: object): Promise<string[]> {
  const init = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  return (await request(path, {}, init)).json();
}
