class Solution:
    def canTransform(self, start: str, result: str) -> bool:
        def places(lane, letter):
            return [i for i, cell in enumerate(lane) if cell == letter]

        return (
            Counter(start) == Counter(result)
            and all(map(ge, places(start, "L"), places(result, "L")))
            and all(map(le, places(start, "R"), places(result, "R")))
        )
