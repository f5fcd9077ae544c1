"""The Chinese copy, keyed by the English template. A test holds it complete."""

import re

from toolview.core.phrases import Say, english

_BOTH = re.compile("\ufdd0(.*?)\ufdd1(.*?)\ufdd2")

PHRASES = {
    "{n} byte|{n} bytes": "{n} 字节",
    "{n} character|{n} characters": "{n} 个字符",
    "{n} field|{n} fields": "{n} 个字段",
    "{n} image|{n} images": "{n} 张图片",
    "{n} item|{n} items": "{n} 项",
    "{n} line|{n} lines": "{n} 行",
    "{n} link|{n} links": "{n} 个链接",
    "{n} match|{n} matches": "{n} 处匹配",
    "{n} path|{n} paths": "{n} 个路径",
    "{n} row|{n} rows": "{n} 条记录",
    "{n} source|{n} sources": "{n} 个来源",
    "{n} token|{n} tokens": "{n} 个 token",
    "line {first}|lines {first}–{last}": "第 {first} 行|第 {first}–{last} 行",
    "no lines from line {first}": "从第 {first} 行起未返回内容",
    "{window} of {total}": "{window}，共 {total} 行",
    "{shown} of {all}": "{shown} / {all}",
    "{found}, partial": "{found}（不完整）",
    "{done} of {total} done": "已完成 {done} / {total}",
    "empty file": "空文件",
    "no matches": "无匹配",
    "no content": "无内容",
    "not recorded": "未记录",
    "no output": "无输出",
    "no exit status": "无退出状态",
    "exit {code}": "退出码 {code}",
    "killed by {signal}": "被 {signal} 终止",
    "preparing": "准备中",
    "no result yet": "尚无结果",
    "failed": "失败",
    "stopped": "已停止",
    "denied": "已拒绝",
    "unknown tool": "未知工具",
    "pending": "待办",
    "in progress": "进行中",
    "done": "已完成",
    "missing": "缺失",
    "Command": "命令",
    "Image": "图片",
    "Table": "表格",
    "Showing {shown} of {all}.": "共 {all}，显示其中 {shown}。",
    "Showing {amount}; the total is unknown.": "显示 {amount}，总数未知。",
    "{amount} left out.": "省略了 {amount}。",
    "Cut by the tool.": "由工具截断。",
    "Cut by the agent.": "由智能体截断。",
    "Cut by this display.": "由当前视图截断。",
    "Continue with {resume}.": "使用 {resume} 继续。",
    "The whole result is in {path}": "完整结果位于 {path}",
    "The middle is missing.": "中间部分已省略。",
    "Audio is not played here.": "此处不播放音频。",
    "Binary content.": "二进制内容。",
    "A file could not be read.": "有一个文件无法读取。",
    "dsh dropped an image.": "dsh 丢弃了一张图片。",
    "dsh dropped audio.": "dsh 丢弃了音频。",
    "dsh dropped an embedded resource.": "dsh 丢弃了一个内嵌资源。",
    "No content. If the tool gave structured content alone, dsh dropped it.": (
        "无内容。如果工具只返回了结构化内容，则已被 dsh 丢弃。"
    ),
}


def chinese(template: str, /, **values: object) -> str:
    return english(PHRASES.get(template, template), **values)


def bilingual(template: str, /, **values: object) -> str:
    """Both languages between marks, for an export, whose page picks one as it shows a card."""

    def side(group: str) -> dict[str, object]:
        return {
            key: _BOTH.sub(group, value) if isinstance(value, str) else value for key, value in values.items()
        }

    first, second = english(template, **side(r"\1")), chinese(template, **side(r"\2"))
    return first if first == second else f"\ufdd0{first}\ufdd1{second}\ufdd2"


def speaker(language: str | None) -> Say:
    """The copy for a language tag such as `zh-CN`. English is the fallback."""
    return chinese if (language or "").lower().startswith("zh") else english
