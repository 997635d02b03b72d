import type { FrameLocator } from "@playwright/test";

/** What WCAG AA asks of ordinary text. */
const LEAST = 4.5;

/** The texts of a panel that stand out too little from what lies behind them, with their ratios. */
export function faintTexts(panel: FrameLocator): Promise<string[]> {
  return panel.locator("main").evaluate((main, least) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!canvas) throw new Error("There is no canvas.");
    const luminance = (layers: string[]) => {
      for (const colour of layers) {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
      }
      const [red = 0, green = 0, blue = 0] = [...canvas.getImageData(0, 0, 1, 1).data]
        .map((byte) => byte / 255)
        .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    };
    const page = getComputedStyle(main).getPropertyValue("--vscode-editor-background");
    const behind = (element: Element | null): string[] =>
      element
        ? [...behind(element.parentElement), getComputedStyle(element).backgroundColor]
        : [page];

    return [...main.querySelectorAll("*")].flatMap((element) => {
      const texts = [...element.childNodes].filter((node) => node instanceof Text);
      const text = texts.map((node) => node.data).join("");
      if (!text.trim() || !element.checkVisibility() || element.matches(":disabled, title"))
        return [];
      const { color, fill } = getComputedStyle(element);
      const layers = behind(element);
      const back = luminance(layers) + 0.05;
      const front = luminance([...layers, element instanceof SVGElement ? fill : color]) + 0.05;
      const ratio = Math.max(back, front) / Math.min(back, front);
      return ratio < least ? [`${text}: ${ratio.toFixed(1)}`] : [];
    });
  }, LEAST);
}
