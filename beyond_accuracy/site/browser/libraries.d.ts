// The globals of the libraries that pages load, for the type checker.
declare var Reveal: {
  initialize(options: object): Promise<void>;
  addKeyBinding(key: { keyCode: number; key: string; description: string }, action: () => void): void;
  isReady(): boolean;
  on(event: string, listener: () => void): void;
  getState(): object;
  setState(state: object): void;
  getCurrentSlide(): HTMLElement;
  getIndices(): { h: number };
};
declare var RevealNotes: () => { init(deck: object): void; open(): void };
declare var MathJax: any;
declare var MiniSearch: any;
// What search.py writes.
declare var SECTIONS: { address: string; page: string; title: string; text: string; code: string }[];
