"""What a role may read: files, fetched pages, web search and MCP servers."""
