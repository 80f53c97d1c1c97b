/**
 * The judge supplies:
 * struct TreeNode {
 *     int val;
 *     TreeNode *left, *right;
 * };
 */
class Solution {
 public:
  vector<TreeNode*> splitBST(TreeNode* root, int target) {
    if (!root) return {nullptr, nullptr};
    const bool low = root->val <= target;
    TreeNode*& link = low ? root->right : root->left;
    vector<TreeNode*> trees = splitBST(link, target);
    link = exchange(trees[low ? 0 : 1], root);
    return trees;
  }
};
