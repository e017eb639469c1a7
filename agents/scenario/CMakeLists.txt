agora_embed(languages)
