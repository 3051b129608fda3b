// The one way in for a host: packed runs go in, and a player, a race or a pruning appears.

import { mountPlayer } from "../player/player.js";
import { unpack } from "../player/run.js";
import { mountPruning } from "../pruning/pruning.js";
import { mountRace } from "../race/race.js";
import { useCatalogue } from "../shared/wording.js";

/** @import { Catalogue, Host, PackedRun, Race } from "../shared/types.js" */

/**
 * @param {ParentNode} parent
 * @param {{runs: PackedRun[], race?: Race | null, catalogue?: Catalogue | null}} shown
 * @param {Host} host
 */
export async function mount(parent, { runs, race, catalogue }, host) {
  const unpacked = await Promise.all(runs.map(unpack));
  useCatalogue(catalogue);
  if ("rounds" in unpacked[0]) return mountPruning(parent, /** @type {any} */ (unpacked[0]), host);
  return race ? mountRace(parent, unpacked, race, host) : mountPlayer(parent, unpacked[0], host);
}
