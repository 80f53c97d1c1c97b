class Solution:
    def swimInWater(self, grid: List[List[int]]) -> int:
        n = len(grid)
        shore = [(0, 0, 0)]
        seen = {(0, 0)}
        while True:
            level, r, c = heapq.heappop(shore)
            if r == c == n - 1:
                return level
            for i, j in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if 0 <= i < n and 0 <= j < n and (i, j) not in seen:
                    seen.add((i, j))
                    heappush(shore, (max(level, grid[i][j]), i, j))
