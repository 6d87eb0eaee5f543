"""Reads a board in the browser from the coordinates of its disks."""

from tests.support import oracle

READ_POSITION = """board => {
  const getCenter = node => {
    const box = node.getBoundingClientRect();
    return box.x + box.width / 2;
  };
  for (const animation of board.getAnimations({subtree: true})) animation.finish();
  const pegs = [...board.querySelectorAll("[data-peg]")];
  const findPeg = disk =>
    pegs.find(peg => Math.abs(getCenter(peg) - getCenter(disk)) < 3)?.textContent;
  return [...board.querySelectorAll(".disk")].map(findPeg).join("");
}"""


def read_board_position(page, container_selector, rules="classic"):
    board = page.locator(f"{container_selector} .board")
    position = board.evaluate(READ_POSITION)
    assert board.get_attribute("aria-label") == oracle.describe_position(position, rules)
    return position
