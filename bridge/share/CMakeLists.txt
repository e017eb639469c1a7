agora_library(agora_share SOURCES share_folder.cc)
