// Hands files to the user.

const LONGEST_NAME = 80;

/** @param {string} title @param {string} extension */
export function fileName(title, extension) {
  const words = title.slice(0, LONGEST_NAME).match(/[\p{L}\p{N}]+/gu) ?? ['saltus'];
  return `${words.join('-')}.${extension}`;
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
