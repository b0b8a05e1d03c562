// What each drill asks.

import type { Drill } from "../engine/types";

/** The user's own mistakes are asked as plays and cubes. */
export type DrillName = Drill | "own";

export const DRILLS: Record<DrillName, { name: string; question: string; about: string }> = {
  lead: {
    name: "The lead",
    question: "Who leads, and by how much?",
    about:
      "Find the difference in pips without counting either side in full. Cancel what you can, and count the rest from a reference point.",
  },
  epc: {
    name: "Effective pips",
    question: "What are White's effective pips?",
    about:
      "That is the pips and the wastage together. Within one pip is right, and so is a formula's answer.",
  },
  cube: { name: "The cube", question: "Double? Take?", about: "White is on roll." },
  play: {
    name: "The play",
    question: "Which play is best?",
    about: "Choose one to see it on the board, and then answer.",
  },
  gammon: {
    name: "The gammon count",
    question: "How often is it a gammon?",
    about:
      "White is on roll, and one side has no man off. Within ten points is right, and so is the gammon count's answer.",
  },
  own: {
    name: "My own mistakes",
    question: "What should you have done?",
    about: "These come from the matches on the Review page.",
  },
};

export const DRILL_NAMES = Object.keys(DRILLS) as DrillName[];
