/** The text on the clipboard that the app uses. */
export interface Clipboard {
  /** Empty if it holds no text. It never gives what the user had copied. */
  read(signal: AbortSignal): Promise<string>;
  /** Where the clipboard is the user's own, what it held is put back when the launch ends. */
  write(text: string): Promise<void>;
}
