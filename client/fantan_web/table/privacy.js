/** A board that anyone may look at: without your own cards, or any that lie open to you. @param {Board} board @returns {Board} */
export const publicPart = (board) => ({
  ...board,
  seats: board.seats.map((seat) => ({ ...seat, cards: null, face_down_cards: [] })),
  cards: board.cards && { ...board.cards, hand: [], received: null },
});
