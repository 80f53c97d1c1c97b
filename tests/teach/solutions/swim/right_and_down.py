class Solution:
    def swimInWater(self, grid: List[List[int]]) -> int:
        @cache
        def level(r, c):
            if r < 0 or c < 0:
                return inf
            if r == c == 0:
                return grid[0][0]
            return max(grid[r][c], min(level(r - 1, c), level(r, c - 1)))

        return level(len(grid) - 1, len(grid) - 1)
