class Solution:
    def swimInWater(self, grid: List[List[int]]) -> int:
        n = len(grid)
        shore = [(grid[0][0], 0, 0)]
        seen = {(0, 0)}
        while True:
            level, r, c = heapq.heappop(shore)
            if r == c == n - 1:
                return level
            for i, j in product(range(r - 1, r + 2), range(c - 1, c + 2)):
                if 0 <= i < n and 0 <= j < n and (i, j) not in seen:
                    seen.add((i, j))
                    heappush(shore, (max(level, grid[i][j]), i, j))
