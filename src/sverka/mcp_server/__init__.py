"""The protocols, the evidence tools and host mode, for any MCP client."""
