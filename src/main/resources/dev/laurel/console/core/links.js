// The console's own addresses: `#/section` or `#/section/subject`.

export const link = (section, subject) =>
  subject == null ? `#/${section}` : `#/${section}/${encodeURIComponent(subject)}`;

export function currentAddress() {
  const [section, ...rest] = location.hash.replace(/^#\/?/, "").split("/");
  const subject = rest.join("/");
  try {
    return { section, subject: decodeURIComponent(subject) };
  } catch {
    // Typed by hand, with a % that is no escape.
    return { section, subject };
  }
}
