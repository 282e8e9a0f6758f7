import { every } from "./elements.js";
import { setUp, setUpHelp } from "./exercise.js";
import { fitToWidth } from "./narrow_screens.js";

fitToWidth();
every(document, "[data-exercise]").forEach(setUp);
every(document, ".exercise").forEach(setUpHelp);
