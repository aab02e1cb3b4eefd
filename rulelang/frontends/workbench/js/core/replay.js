// Plays a game's history again under other rules.

/** A position: the play that a save holds, under `rules`. */
export function under(rules, { seed, dice, history, corrections = [] }) {
  return { ...rules, seed, dice, history, corrections };
}

/** Which answer the rules would not take, if that is why a position was refused. */
export const misfitOf = ({ message }) => message.match(/history does not fit its rules: (.*)/s)?.[1];
