// What this browser keeps for one game's link: its seats, and words not yet sent.

export const token = location.pathname.split("/").pop();
const inThisTab = new Map(); // All there is, where the browser refuses storage.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`${token} ${key}`));
  } catch {
    return inThisTab.get(key) ?? null;
  }
}

/** With no value, forgets. */
export function remember(key, value) {
  inThisTab.set(key, value);
  try {
    if (value == null) localStorage.removeItem(`${token} ${key}`);
    else localStorage.setItem(`${token} ${key}`, JSON.stringify(value));
  } catch {
    // The copy in this tab will do.
  }
}

// The address names the seat and holds no secret of it, so tabs can sit apart and a copied link
// gives no seat away.
export function claim() {
  const name = new URLSearchParams(location.hash.slice(1)).get("seat");
  const secret = recall(`seat ${name}`);
  return name && secret ? [name, secret] : null;
}

export function keepClaim(name, secret) {
  remember(`seat ${name}`, secret);
  history.replaceState(null, "", `#${new URLSearchParams({ seat: name })}`);
}
