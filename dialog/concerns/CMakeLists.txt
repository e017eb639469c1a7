agora_embed(languages)
target_link_libraries(${library} PRIVATE ICU::i18n)
