/** Hands the user a file made on the page. */
export function download(name: string, content: string | Uint8Array, type: string): void {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(new Blob([content as BlobPart], { type })),
  });
  link.click();
  // Some browsers start the download only after this task.
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}
