import { every } from "./elements.js";
import { setUp } from "./exercise.js";
import { fitToWidth } from "./narrow_screens.js";

fitToWidth();
every(document, "[data-exercise]").forEach(setUp);
