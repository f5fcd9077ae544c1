// The browser's own copy. Phrases are written in English where they are used, and keyed by it here.

/** @typedef {(template: string, values?: Record<string, string | number>) => string} Say */

/** @type {Record<string, string>} */
const CHINESE = {
  preparing: "准备中",
  "no result yet": "尚无结果",
  failed: "失败",
  stopped: "已停止",
  denied: "已拒绝",
  "unknown tool": "未知工具",
  "no content": "无内容",
  Arguments: "参数",
  "Raw result": "原始结果",
  Copy: "复制",
  Copied: "已复制",
  "Could not copy": "复制失败",
  Inspect: "查看详情",
  Image: "图片",
  "The image is not available.": "图片不可用。",
  "Show more": "展开更多",
  "Show less": "收起",
  "Load more": "加载更多",
  "Try again": "重试",
  "Could not load this.": "加载失败。",
  "No result was recorded.": "未记录结果。",
  "The card could not be drawn, so this is the raw result.": "无法绘制卡片，以下为原始结果。",
  "Showing {shown} of {total} characters. Cut by this display.":
    "共 {total} 个字符，显示其中 {shown}。由当前视图截断。",
};

/**
 * @param {string} language a tag such as `zh-CN`; English is the fallback
 * @param {Record<string, string>} [moreChinese]
 * @returns {Say}
 */
export function speaker(language, moreChinese = {}) {
  const phrases = language.toLowerCase().startsWith("zh") ? { ...CHINESE, ...moreChinese } : {};
  return (template, values = {}) => {
    const [one, many = one] = (phrases[template] ?? template).split("|");
    return (values.n === 1 ? one : many).replace(/\{(\w+)\}/g, (_, key) => values[key].toLocaleString("en"));
  };
}
