# The judge supplies:
# class TreeNode: ...
class Solution:
    def splitBST(self, root: Optional[TreeNode], target: int) -> List[Optional[TreeNode]]:
        def keys_of(node):
            return [*keys_of(node.left), node.val, *keys_of(node.right)] if node else []

        def balanced(keys):
            if not keys:
                return None
            middle = len(keys) // 2
            return TreeNode(keys[middle], balanced(keys[:middle]), balanced(keys[middle + 1 :]))

        keys = keys_of(root)
        cut = bisect.bisect_right(keys, target)
        return [balanced(keys[:cut]), balanced(keys[cut:])]
