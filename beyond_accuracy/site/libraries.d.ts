// The globals of the libraries that pages load, for the type checker.
declare var Reveal: { initialize(options: object): void };
declare var RevealNotes: object;
declare var MathJax: any;
