// Tables as files that a spreadsheet opens.

/**
 * A spreadsheet runs text that starts with one of these signs, and makes a
 * number or a date of text that starts with a digit. An apostrophe stops both.
 * It goes after each other separator too, in case the sheet splits there.
 * @param {string | number} value
 */
function cellOf(value) {
  if (typeof value === "number") return `${Math.round(value)}`;
  const text = value
    .replace(/(^|[,;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'")
    .replace(/^(?=\s*\d)/, "'");
  return `"${text.replaceAll('"', '""')}"`;
}

/**
 * Has the browser save the rows. Numbers are rounded, so that no decimal mark is misread.
 * @param {string} name Without `.csv`.
 * @param {(string | number)[][]} rows
 */
export function saveCsv(name, rows) {
  // Where the comma is the decimal mark, Excel parts cells at semicolons.
  const separator = (0.5).toLocaleString().includes(",") ? ";" : ",";
  const lines = rows.map((row) => `${row.map(cellOf).join(separator)}\r\n`);
  // Without the byte order mark, Excel does not take it for UTF-8.
  const file = new Blob(["\uFEFF", ...lines], { type: "text/csv" });
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: `${name}.csv`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
