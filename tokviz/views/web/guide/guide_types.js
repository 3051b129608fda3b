// What the guide is given: see courses/guide_data.py.

/** @typedef {{id: string, title: string}} Entry */
/** @typedef {{name: string, chapters: {title: string, cards: Entry[]}[]}} Course */
/** @typedef {{html: string, isRight: boolean, feedback: string}} Choice */
/** @typedef {number | "answer" | "ending"} Stop What one press shows. A number is that of a link. */

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {string} title
 * @property {string} html
 * @property {Choice[]} choices
 * @property {string} ending
 * @property {Stop[]} stops After its merges.
 * @property {number[]} onward The links of its ending, which leave the card.
 * @property {boolean} isSlide
 * @property {string | null} look The part of the page to pick out.
 * @property {number} from The card's merges are those after this step,
 * @property {number | null} until and up to this one, or to the last.
 */

/**
 * @typedef {object} Shown
 * @property {Course} course
 * @property {Course} cardsCourse The one that the card is from.
 * @property {Card | null} card
 * @property {boolean} isVaried The page is no longer as the card set it.
 * @property {number} [link] The one whose page is on show, if the host knows.
 * @property {string | null} [problem] With the course's file.
 * @property {boolean} hasPlayer
 * @property {boolean} hasRounds Its player's steps are rounds, and not merges.
 * @property {string} jump New whenever a scene is opened. The player carries it once it shows that scene.
 * @property {string} glossary
 * @property {string} spotlight Its styles.
 * @property {string[]} languages The others that there are.
 */

/**
 * @typedef {object} GuideHost
 * @property {(id: string, link?: number) => void} open
 * @property {(id: string, link: number) => string} [addressOf] Of a card's link, if that is not the app's.
 * @property {() => void} close
 * @property {(code: string) => void} speak
 * @property {() => void} [practise] For a host that has no menu of pages.
 * @property {() => boolean} isPageReady
 */

export {};
