class Solution:
    def splitBST(self, root: Optional[TreeNode], target: int) -> List[Optional[TreeNode]]:
        if not root or not root.val:
            return [None, None]
        if root.val <= target:
            root.right, high = self.splitBST(root.right, target)
            return [root, high]
        low, root.left = self.splitBST(root.left, target)
        return [low, root]
