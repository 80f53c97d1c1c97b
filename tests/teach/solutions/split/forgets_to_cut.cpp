struct TreeNode {
  int val;
  TreeNode *left, *right;
  TreeNode(int x) : val(x), left(NULL), right(NULL) {}
};

class Solution {
 public:
  vector<TreeNode*> splitBST(TreeNode* root, int V) {
    if (!root) return {NULL, NULL};
    if (root->val <= V) return {root, splitBST(root->right, V)[1]};
    return {splitBST(root->left, V)[0], root};
  }
};
