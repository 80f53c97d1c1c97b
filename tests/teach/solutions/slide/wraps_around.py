class Solution:
    def slidingPuzzle(self, board: List[List[int]]) -> int:
        start = tuple(board[0] + board[1])
        waiting = deque([(start, 0)])
        seen = {start}
        while waiting:
            state, moves = waiting.popleft()
            if state == (1, 2, 3, 4, 5, 0):
                return moves
            blank = state.index(0)
            for cell in blank - 1, blank + 1, blank - 3, blank + 3:
                if 0 <= cell < 6:
                    tiles = list(state)
                    tiles[blank], tiles[cell] = tiles[cell], 0
                    if tuple(tiles) not in seen:
                        seen.add(tuple(tiles))
                        waiting.append((tuple(tiles), moves + 1))
        return -1
