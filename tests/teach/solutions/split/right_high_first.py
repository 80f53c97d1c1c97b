class TreeNode:
    def __init__(self, x):
        self.val, self.left, self.right = x, None, None


class Solution:
    def splitBST(self, root: Optional[TreeNode], target: int) -> List[Optional[TreeNode]]:
        if root is None:
            return [None, None]
        assert isinstance(root, TreeNode)
        if root.val <= target:
            high, root.right = self.splitBST(root.right, target)
            return [high, root]
        root.left, low = self.splitBST(root.left, target)
        return [root, low]
