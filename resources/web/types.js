/** What `hatspace.web.host` takes and gives. Its docstring explains each field. */

/**
 * @typedef {{type: string} & Record<string, unknown>} HostEvent
 * @typedef {(...events: HostEvent[]) => void} Send
 *
 * @typedef {object} Setting
 * @property {string} id
 * @property {"action" | "toggle" | "choice" | "slider"} kind
 * @property {string} title
 * @property {string} tip
 * @property {string} [key]
 * @property {boolean} enabled
 * @property {number | boolean} [value]
 * @property {string[]} [choices]
 * @property {number[]} [disabled]
 * @property {number} [last]
 * @property {string} [text]
 *
 * @typedef {{title: string, open: boolean, settings: Setting[]}} Section
 * @typedef {{title: string, tip: string, keys: string[], enabled: boolean}} Command
 *
 * @typedef {object} Controls
 * @property {number} step
 * @property {number} click
 * @property {number} clicks
 * @property {number} pressed
 * @property {number} presses
 * @property {boolean} hasNext
 * @property {boolean} hasBack
 * @property {string} title
 * @property {string} caption
 * @property {string} theme
 * @property {string} fixed
 * @property {Record<string, Command>} commands
 * @property {string[]} keys
 * @property {[string, string][]} animations
 * @property {Section[]} sections
 *
 * @typedef {object} State
 * @property {boolean} more
 * @property {string} cursor
 * @property {string[]} messages
 * @property {string | null} typed
 * @property {{name: string, progress: number, playing: boolean} | null} playback
 * @property {{name: string, title: string, description: string, rect: number[]}[]} [figures]
 * @property {string} [callouts]
 * @property {number} [leastHeight]
 * @property {Controls} [controls]
 */

export {};
