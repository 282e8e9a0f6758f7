import { every, one } from "./elements.js";
import { setUp, setUpHelp } from "./exercise.js";
import { fitToWidth } from "./narrow_screens.js";
import { setUpOutline } from "./outline.js";
import { followReading } from "./reading_place.js";

fitToWidth();
every(document, "[data-exercise]").forEach(setUp);
every(document, ".exercise").forEach(setUpHelp);
const [lessonOutline] = every(document, ".outline");
followReading(one(document, "main", HTMLElement).dataset.lesson ?? "", lessonOutline && setUpOutline(lessonOutline));
