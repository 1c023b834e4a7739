// Numbers, times and lists as people read them.

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const AGES = [
  ["d", 86_400],
  ["h", 3_600],
  ["min", 60],
  ["s", 1],
];
const OLDEST_AGE = 30 * 86_400;

export const number = (value) => (value == null ? "–" : NUMBER.format(value));

export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** A few players are never rounded to nobody. */
export const percent = (value) => (value > 0 && value < 0.01 ? "<0.01%" : `${number(value)}%`);

export const moment = (time) => MOMENT.format(new Date(time));

export function ago(time) {
  const seconds = (Date.now() - new Date(time)) / 1000;
  if (seconds < -60 || seconds > OLDEST_AGE) return moment(time);
  const [unit, length] = AGES.find(([, length]) => seconds >= length) ?? [];
  return unit ? `${Math.floor(seconds / length)} ${unit} ago` : "just now";
}

/** `POOL_EMPTY` or `in_progress`, as a label. */
export function label(name) {
  const words = name.toLowerCase().replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A reward, a context or stats: `coins 50 · keys 1`. */
export const pairs = (values) =>
  dotted(Object.entries(values ?? {}).map(([name, value]) => `${name} ${plain(value)}`));

export const dotted = (parts) => parts.filter(Boolean).join(" · ");

function plain(value) {
  if (Array.isArray(value)) return value.map(plain).join(", ");
  return typeof value === "number" || value == null ? number(value) : String(value);
}
