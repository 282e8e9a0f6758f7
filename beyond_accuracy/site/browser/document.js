import { fitToWidth } from "./narrow_screens.js";

fitToWidth();
